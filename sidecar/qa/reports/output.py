"""Shows results as they come, and writes the files at the end."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from sidecar.content.writing import write_files
from sidecar.qa.reports.html import html_report
from sidecar.qa.reports.junit import junit_xml
from sidecar.qa.reports.text import details, headline, summary
from sidecar.qa.results import Result

_MARKS = {"passed": ("PASS", "green"), "failed": ("FAIL", "red"), "error": ("ERROR", "red")}


@dataclass(frozen=True)
class Output:
    junit: Path | None
    html: Path | None
    verbose: bool

    def report(self, coming: Iterable[Result]) -> bool:
        """Whether all passed."""
        results = []
        for result in coming:
            results.append(result)
            self._show(result)
        click.echo("\n".join(["", *summary(results)]))
        for path, render in ((self.junit, junit_xml), (self.html, html_report)):
            if path:
                write_files({path: render(results)})
                click.echo(f"Wrote {path}")
        return all(result.verdict == "passed" for result in results)

    def _show(self, result: Result) -> None:
        mark, colour = (
            ("READ", "yellow") if result.is_doubted and result.verdict == "passed" else _MARKS[result.verdict]
        )
        click.echo(f"{click.style(f'{mark:<5}', colour, bold=True)} {headline(result)}")
        if self.verbose or mark != "PASS":
            for line in details(result, self.verbose):
                click.secho(f"      {line}", fg="red" if line.startswith("  FAILED") else None)
