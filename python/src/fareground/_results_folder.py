import json
import os
import shutil
import tempfile
from pathlib import Path

from ._command import find_command, run_command
from ._http import FaregroundError, Json


def save_run(staging: Path, played: Json) -> None:
    """Each run has a file of its own, so that several processes can save at once."""
    report = played["report"]
    draft = staging / f"{report['id']}.new"
    draft.write_text(json.dumps(played), encoding="utf-8")
    draft.replace(staging / "saved_runs" / f"{report['scenario']}.{report['id']}.json")


class ResultsFolder:
    """Gathers runs in `staging`, from which `fareground report` writes the folder."""

    def __init__(self, output: str | os.PathLike[str]) -> None:
        # Better to learn now than after the last run.
        find_command()
        self.output = Path(output).resolve()
        try:
            self.output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FaregroundError(f"Cannot write to {self.output}: {error.strerror}.") from None
        self.staging = Path(tempfile.mkdtemp(prefix="fareground-runs-"))
        (self.staging / "saved_runs").mkdir()

    def publish(self) -> Path | None:
        """Gives the report's path. With no runs, what the folder holds is left alone."""
        report = None
        if any((self.staging / "saved_runs").iterdir()):
            done = run_command("report", str(self.staging), "--output", str(self.output), "--json")
            # It also exits with 1 when a run failed.
            if done.returncode not in (0, 1) or not done.stdout or "fareground: " in done.stderr:
                raise FaregroundError(f"{done.stderr.strip()} The runs are still in {self.staging}.")
            report = self.output / "report.html"
        shutil.rmtree(self.staging)
        return report
