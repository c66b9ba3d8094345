"""How a run starts and ends."""

import atexit

from emodrift.running.terminal import Terminal

TERMINAL = Terminal(logger)


def end_run():
    targets = set(workflow.dag_settings.targets) if TERMINAL.outcome else set()
    TERMINAL.close(OUT if STUDY.has_report and targets <= {"all"} else None)


if workflow.is_main_process:
    atexit.register(end_run)


onstart:
    TERMINAL.brief = not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds)
    with stopping_on_user_error():
        SETTINGS.pins.check_reachable()
        for prepare in PREPARATIONS:
            prepare()
        if on_other_machines():
            SETTINGS.pins.fetch_all()


onsuccess:
    TERMINAL.outcome = "success"


onerror:
    TERMINAL.outcome = "failure"
