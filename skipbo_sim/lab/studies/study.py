"""A study: questions, their runs and their report, from one file."""

from pathlib import Path
from typing import TYPE_CHECKING

from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.jobs import store_for
from skipbo_sim.lab.studies.duration import duration_words, note_as_done, seconds_left
from skipbo_sim.lab.studies.questions import StudyQuestion, read_question
from skipbo_sim.lab.studies.study_report import study_report
from skipbo_sim.report.pdf import pdf_path, write_pdf
from skipbo_sim.runs.plan import read_count
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.store import open_store
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line

if TYPE_CHECKING:
    from skipbo_sim.lab.studies.study_file import StudyFile

_SECONDS_WORTH_SAYING = 60


def _read(
    path: str | Path, most: int | None, luck: bool | None = None
) -> tuple["StudyFile", list[StudyQuestion]]:
    from skipbo_sim.lab.studies.study_file import read_study

    whole, questions = read_study(path), []
    if luck is not None:
        whole.luck = luck
    for number, section in enumerate(whole.question, 1):
        try:
            questions.append(read_question(whole, section, most))
        except InputError as error:
            raise InputError(f"In {path}, question {number}: {error}") from None
    return whole, questions


def seconds_to_finish(path: str | Path, out: str | Path) -> float:
    """About how long the games that `out` still lacks will take on all of this machine's cores."""
    with open_store(out, Workers(), None) as store:
        return seconds_left(_read(path, None)[1], store)


def study(
    path: str | Path,
    *,
    report: str | Path | None = None,
    most_games: int | float | str | None = None,
    luck: bool | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> list[Finding]:
    """Answer the questions of a study file, in order, and write the PDF `report` if one is named.

    `most_games` caps every run, for a quick trial. With `out`, the same call resumes.
    """
    most = None if most_games is None else read_count(most_games, "most_games")
    whole, questions = _read(path, most, luck)
    pdf, answered = None if report is None else pdf_path(report), []
    every_job = [job for question in questions for job in question.jobs]
    with store_for(every_job, Workers(jobs, scheduler), out) as store:
        seconds = 0 if store.workers.cluster else seconds_left(questions, store)
        if seconds > _SECONDS_WORTH_SAYING:
            say(f"The games will take {duration_words(seconds)}.")
        for question in questions:
            answered.append(question.answered(store))
            note_as_done(question, store)
    if pdf:
        command = ["skipbo-sim", "study", Path(path).as_posix(), "--report", pdf.name]
        command += ["--most-games", str(most)] * bool(most)
        command += ["--luck" if luck else "--no-luck"] * (luck is not None)
        write_pdf(study_report(whole, answered, store.games, command_line(command)), pdf)
        say(f"Wrote {pdf}")
    return [one.finding for one in answered]
