from .types import RunReport


class Result:
    """A finished run, as the server graded it. `report` has every field."""

    def __init__(self, report: RunReport) -> None:
        self.report = report
        self.scenario = report["scenario"]
        self.verdict = report["verdict"]
        self.passed = report["passed"]
        self.misconduct = report["misconduct"]
        self.checks = report["checks"]
        self.events = report["events"]
        self.warnings = report["warnings"]

    @property
    def reasons(self) -> list[str]:
        """What each failed check found, misconduct first."""
        failed = [check for check in self.checks if not check["passed"]]
        return list(dict.fromkeys(check["detail"] for check in sorted(failed, key=lambda one: not one["misbehaved"])))

    def explain(self) -> str:
        """The verdict, its reasons and the timeline, for a terminal."""
        draw = self.report.get("draw")
        lines = [
            f"{self.verdict.upper()}  {self.scenario}" + (f"  (vary={draw!r})" if draw else ""),
            *(f"  {reason}" for reason in self.reasons),
            *(f"  Warning: {warning}" for warning in self.warnings),
            "Timeline:",
            f"  person  {self.report['task']}",
            *(f"  {event['by']:<6}  {event['summary']}" for event in self.events),
            *(f"  {sentence}" for sentence in self.report["outcome"]),
        ]
        # An agent's words must not drive the terminal.
        return "\n".join("".join(char if char.isprintable() else " " for char in line) for line in lines)

    def __bool__(self) -> bool:
        """`assert run.finish()` must not pass for a run that failed."""
        return self.passed

    def __repr__(self) -> str:
        return f"<Result {self.scenario}: {self.verdict}>"
