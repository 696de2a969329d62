// 256 groups of 4 and a bracket of 16, with no dice. Prints the seconds, without start-up.

import assert from "node:assert/strict";
import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";

const storage = new InMemoryDatabase();
const manager = new BracketsManager(storage);

async function play(type, seeding, settings) {
  const stage = await manager.create.stage({ tournamentId: 0, name: type, type, seeding, settings });
  const matches = await storage.select("match", { stage_id: stage.id });
  for (const { id } of matches) {
    await manager.update.match({ id, [id % 3 ? "opponent1" : "opponent2"]: { result: "win" } });
  }
  return [stage.id, matches.length];
}

const [cpu, clock] = [process.cpuUsage(), performance.now()];

const riders = Array.from({ length: 1024 }, (_, number) => `Rider ${number}`);
const [groups, groupBouts] = await play("round_robin", riders, { groupCount: 256 });
const ranking = await manager.get.finalStandings(groups, {
  rankingFormula: (row) => 2 * row.wins + row.draws,
});
const seeds = ranking.slice(0, 16).map((row) => row.name);
const [bracket, knockoutBouts] = await play("single_elimination", seeds, {});
const podium = await manager.get.finalStandings(bracket);

// CPU time counts Node's background threads, and the clock counts other programs. Take the less.
const { user, system } = process.cpuUsage(cpu);
const seconds = Math.min((user + system) / 1e6, (performance.now() - clock) / 1e3);
assert.deepEqual([groupBouts, ranking.length, knockoutBouts, podium.length], [1536, 1024, 15, 16]);
console.log(seconds);
