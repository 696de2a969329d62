// Old Reddit's renderer as a filter: a line of JSON in (Markdown), a line of JSON out (HTML).
import { createInterface } from "node:readline";
import { markdown } from "snudown-js";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(markdown(JSON.parse(line))));
}
