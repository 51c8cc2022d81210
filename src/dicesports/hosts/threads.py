"""Background work for a host that has threads, such as the terminal or the server."""

import atexit
import threading
import traceback
from collections.abc import Iterator
from queue import SimpleQueue

_work: SimpleQueue[Iterator[object] | None] = SimpleQueue()
_starting = threading.Lock()
_stopping = threading.Event()


def in_background(steps: Iterator[object]) -> None:
    """Run these steps on the one background thread, taking turns with its other work."""
    _work.put(steps)
    with _starting:
        if _thread.ident is None:
            _thread.start()
            atexit.register(_stop)


def _run() -> None:
    while (steps := _work.get()) is not None and not _stopping.is_set():
        try:
            next(steps)
        except StopIteration:
            pass
        except Exception:
            traceback.print_exc()
        else:
            _work.put(steps)


def _stop() -> None:
    """Let the step under way finish, so that Python never shuts down in the middle of NumPy."""
    _stopping.set()
    _work.put(None)
    _thread.join(2)


_thread = threading.Thread(target=_run, name="background", daemon=True)
