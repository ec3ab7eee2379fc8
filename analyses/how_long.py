"""Says how long the studies here still have to play. `make reports` begins with it."""

from pathlib import Path

from skipbo_sim.lab.studies.duration import duration_words
from skipbo_sim.lab.studies.study import seconds_to_finish

if __name__ == "__main__":
    studies = sorted(Path(__file__).parent.glob("*.toml"))
    left = {path.stem: seconds_to_finish(path, Path("runs", path.stem)) for path in studies}
    for name, seconds in left.items():
        print(f"{name}: {duration_words(seconds)}")
    print(f"The studies' games will take {duration_words(sum(left.values()))} on this machine.")
    print("The demo, the guides and the typesetting add about a quarter of an hour.")
    print("You can stop at any time. Run the same command to resume.")
