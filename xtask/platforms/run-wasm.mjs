// Runs the digest program's WebAssembly build: node run-wasm.mjs FILE [--answers]

import { readFileSync } from "node:fs";

const [file, ...flags] = process.argv.slice(2);
const host = {
  print_line(start, length) {
    console.log(Buffer.from(instance.exports.memory.buffer, start, length).toString());
  },
  wants_answers: () => flags.includes("--answers"),
};
const { instance } = await WebAssembly.instantiate(readFileSync(file), { host });
process.exitCode = instance.exports.main(0, 0);
