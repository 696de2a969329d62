"""Runs many schedules, and reports how often each fault struck.

python -m tests.faults.campaign --schedules 1000    on every core
python -m tests.faults.campaign --seed 417          one alone, with its log and its threads
"""

import argparse
import logging
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.schedule import FAULTS, Schedule


def attempt(seed, verbose=False):
    """The schedule's counts, and why it failed, if it did."""
    logging.basicConfig(level=logging.INFO if verbose else logging.CRITICAL, format="%(message)s")
    with TemporaryDirectory() as folder:
        schedule = Schedule(seed, Path(folder))
        try:
            schedule.run()
        except Exception as error:
            if verbose:
                for plot in schedule.cast.plots:
                    print(schedule.reddit.transcript(plot.post))
                traceback.print_exc()
            return schedule.counts, f"{type(error).__name__}: {error}"
    return schedule.counts, None


def campaign(seeds):
    started, struck, schedules, failures = time.monotonic(), Counter(), Counter(), 0
    with ProcessPoolExecutor() as pool:
        for seed, (counts, failure) in zip(seeds, pool.map(attempt, seeds), strict=True):
            struck += counts
            schedules.update((+counts).keys())
            if failure:
                failures += 1
                print(f"Seed {seed} failed. {failure[:300]}", flush=True)
            if (seed + 1) % 100 == 0:
                print(f"Done up to seed {seed}.", flush=True)
    print("| Counted | Times | Schedules |\n|---|-:|-:|")
    for name in (*FAULTS, *sorted(struck.keys() - set(FAULTS))):
        print(f"| {name} | {struck[name]:,} | {schedules[name]:,} |")
    print(
        f"\n{failures} of {len(seeds):,} schedules failed, in {time.monotonic() - started:.0f} s."
    )
    if failures:
        print("To see one: python -m tests.faults.campaign --seed NUMBER")
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--schedules", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seed", type=int, help="run this one alone")
    options = parser.parse_args()
    if options.seed is None:
        return bool(campaign(range(options.first, options.first + options.schedules)))
    _, failure = attempt(options.seed, verbose=True)
    print(failure or "The schedule passed.")
    return bool(failure)


if __name__ == "__main__":
    sys.exit(main())
