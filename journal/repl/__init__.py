"""The prompt: questions, slash commands, completion and display."""
