"""Most of a lab test's time would go on its workers' imports, so they are forked from a process that has them."""

import multiprocessing
import os
from multiprocessing.context import ForkServerProcess

multiprocessing.set_forkserver_preload(
    ["torch", "gymnasium", "networkx", "numba", "pymunk", "scipy.ndimage", "sklearn.ensemble", "sklearn.svm"]
)


class Forked(ForkServerProcess):
    """With the environment as it is now, and not as it was when the fork server started."""

    def start(self):
        self.environment = dict(os.environ)
        super().start()

    def run(self):
        os.environ.clear()
        os.environ.update(self.environment)
        super().run()
