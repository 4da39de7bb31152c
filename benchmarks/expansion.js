// Times the JavaScript reference for expansion.py: node expansion.js PACKAGE SECONDS RULE cleared|kept < grammar.json
const [reference, seconds, rule, state] = process.argv.slice(2);
const tracery = require(reference);
const grammar = tracery.createGrammar(JSON.parse(require("fs").readFileSync(0, "utf8")));
grammar.addModifiers(tracery.baseEngModifiers);
console.log = () => {}; // its firstS prints

const now = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
};

function rate() {
  const start = now();
  let count = 0;
  for (; now() - start < seconds; count += 20) {
    for (let i = 0; i < 20; i++) {
      try {
        grammar.flatten(rule);
      } catch {} // a stack overflow
    }
    if (state === "cleared") grammar.clearState();
  }
  return count / (now() - start);
}

// Each round is written at once, since a later one may run out of memory.
for (let round = 0; round < 3; round++) require("fs").writeSync(1, `${rate()}\n`);
