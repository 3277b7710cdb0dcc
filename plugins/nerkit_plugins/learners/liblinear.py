"""LIBLINEAR's solvers, through the optional package liblinear-official."""

import ctypes
import importlib
import sys
import threading
from typing import Any, Literal

import numpy as np

import nerkit
from nerkit_plugins.learners.interrupts import interruptibly
from nerkit_plugins.learners.linear import Hyperplanes, LinearClassifier

Solver = Literal[
    "l2r_l1loss_svc_dual",
    "l2r_l2loss_svc_dual",
    "l2r_l2loss_svc",
    "l1r_l2loss_svc",
    "mcsvm_cs",
    "l2r_lr",
    "l2r_lr_dual",
    "l1r_lr",
]

# LIBLINEAR shuffles with C's rand(), whose state the whole process shares.
_random_state = threading.Lock()


def _library() -> Any:
    try:
        return importlib.import_module("liblinear.liblinear")
    except ImportError:
        raise nerkit.RecipeError(
            "The learner liblinear needs a package that compiles on install. With a C++ compiler present, "
            "run `pip install liblinear-official`, which is nerkit's extra `liblinear`. Without one, the "
            "learner `{name: sklearn, classifier: linear_svc}` fits the same kind of model."
        ) from None


class Liblinear(LinearClassifier):
    """A linear SVM or logistic regression from LIBLINEAR, one label against the rest.

    `solver` is LIBLINEAR's name for it, in lower case. `C` is the cost of an error. `tolerance` stops the
    solver, and defaults to LIBLINEAR's own for each. Training needs the extra `liblinear`; tagging does not.
    """

    def __init__(
        self,
        solver: Solver = "l2r_l2loss_svc_dual",
        C: float = 0.1,
        tolerance: float | None = None,
        direction: Literal["forward", "backward"] = "forward",
    ) -> None:
        super().__init__(direction)
        if not 0 < C < np.inf or not (tolerance is None or 0 < tolerance < np.inf):
            raise ValueError("C and tolerance must be above 0")
        self._solver, self._cost, self._tolerance = solver, C, tolerance

    def prepare(self) -> None:
        _library()

    def solve(self, matrix: nerkit.Matrix, ids: nerkit.Array, task: nerkit.Task) -> Hyperplanes:
        library = _library()
        options = f"-q -s {library.solver_names[self._solver.upper()].value} -c {self._cost!r}"
        parameter = library.parameter(options + (f" -e {self._tolerance!r}" if self._tolerance else ""))
        problem = _problem(library, matrix, ids)

        def train() -> Any:
            with _random_state:
                runtime = ctypes.CDLL("ucrtbase") if sys.platform == "win32" else library.liblinear
                runtime.srand(ctypes.c_uint(task.seed % 0xFFFFFFFF + 1))  # Seed 0 would be seed 1.
                return library.toPyModel(library.liblinear.train(problem, parameter))

        with nerkit.stage("LIBLINEAR"):
            model = interruptibly(train)
        classes = np.array(model.get_labels())
        planes = 1 if len(classes) == 2 and self._solver != "mcsvm_cs" else len(classes)
        weights = np.ctypeslib.as_array(model.w, (matrix.width + 1, planes)).copy()
        return Hyperplanes(classes[::-1] if planes == 1 else classes, weights[:-1], weights[-1])


def _problem(library: Any, matrix: nerkit.Matrix, ids: nerkit.Array) -> Any:
    """LIBLINEAR's `problem`. Its own constructor would need a second copy of the data, and compile a loop."""
    nodes = np.empty(len(matrix.indices) + 2 * matrix.height, library.feature_node)
    values = np.zeros(0, np.float32) if matrix.values is None else matrix.values
    _fill_nodes(matrix.indptr, matrix.indices, values, matrix.width + 1, nodes["index"], nodes["value"])
    firsts = matrix.indptr[:-1] + 2 * np.arange(matrix.height)
    rows = (nodes.ctypes.data + nodes.itemsize * firsts).astype(np.uintp)
    labels = ids.astype(np.float64)
    problem = library.problem.__new__(library.problem)
    problem.l, problem.n, problem.bias = matrix.height, matrix.width + 1, 1.0
    problem.y = labels.ctypes.data_as(ctypes.POINTER(ctypes.c_double))
    problem.x = rows.ctypes.data_as(ctypes.POINTER(ctypes.POINTER(library.feature_node)))
    problem.kept_alive = nodes, rows, labels
    return problem


@nerkit.kernel
def _fill_nodes(
    indptr: nerkit.Array,
    indices: nerkit.Array,
    values: nerkit.Array,
    bias: int,
    node_indices: nerkit.Array,
    node_values: nerkit.Array,
) -> None:
    """LIBLINEAR counts attributes from 1. Each row ends with the bias's attribute and then -1."""
    for row in range(len(indptr) - 1):
        for cell in range(indptr[row], indptr[row + 1]):
            node_indices[cell + 2 * row] = indices[cell] + 1
            node_values[cell + 2 * row] = values[cell] if len(values) else 1.0
        end = indptr[row + 1] + 2 * row
        node_indices[end], node_values[end], node_indices[end + 1] = bias, 1.0, -1
