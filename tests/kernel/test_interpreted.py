import os
import subprocess
import sys

import pytest

from dominosa._kernel import is_compiled

SCRIPT = """
import dominosa
from dominosa._kernel import is_compiled

print(is_compiled())
for level in dominosa.Level:
    for made in dominosa.generate_batch(1, order=5, level=level, seed=3, verify=False):
        print(made, dominosa.grade(made.puzzle), dominosa.explain(made.puzzle))
print(dominosa.generate(6, "hard", seed=1, verify=False))
for made in dominosa.generate_batch(3, order=18, level=None, seed=1):
    print(dominosa.solve(made.puzzle, "native"), dominosa.count(made.puzzle))
from dominosa import squares

print(squares.count(solver="native"), squares.lay_out("grand", squares.Conditions(off_rim=[0])))
"""


def output(interpreted):
    environment = os.environ | {"DOMINOSA_INTERPRETED": interpreted}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.check_output(command, env=environment, text=True).splitlines()


@pytest.mark.skipif(not is_compiled(), reason="there is no compiled kernel to compare with")
def test_both_kernels_give_the_same_output():
    compiled, interpreted = output(""), output("1")
    assert (compiled[0], interpreted[0]) == ("True", "False")
    assert compiled[1:] == interpreted[1:]
