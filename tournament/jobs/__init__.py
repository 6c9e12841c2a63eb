"""Long work. With REDIS_URL a Celery worker does it, and otherwise a thread of this process.

A kind of job is a function at the top level of any module of this package:

    @kind(_("Checking game logs"), open_to="helper", template="games/_checked.html")
    def check_logs(run: Run) -> Done:
        logs = unpack(run.upload)
        for done, log in enumerate(logs):
            run.progress(done, len(logs))
            attach(run.tournament, run.by, log)
        return Done(notes=[_("All logs are attached.")], details={"count": len(logs)})

It runs in the language of whoever asked, and must be safe to run twice. It raises Refused to fail with a reason.
The job's page shows its progress, then its notes, then `template`, which finds the details in `job.details`.
A view starts it and sends the user there:

    job = jobs.start(check_logs, tournament, request.by, arguments={"round": 3}, upload=content)
    return follow(job)  # from tournament.views.files.jobs

A test needs `transactional_db`, and calls `jobs.wait(job, seconds)`.
"""

from tournament.jobs.kinds import Done, Kind, Run, kind, kind_of
from tournament.jobs.queue import look_up, retry, start, wait

__all__ = ["Done", "Kind", "Run", "kind", "kind_of", "look_up", "retry", "start", "wait"]
