"""Expeditions: the wilds, caves and fights of Doom Dice."""
