"""usage: same_numbers.py A.h5 B.h5

Fails unless two results files hold the same datasets, bit for bit. Only the checks' statistics and the
effective size may differ, in their last digits: they come from R's and C's mathematics libraries, which each system
builds its own way."""
import sys

import h5py
import numpy as np


def datasets(path):
    with h5py.File(path) as file:
        names = []
        file.visit(names.append)
        return {name: file[name][()] for name in names if isinstance(file[name], h5py.Dataset)}


first, second = map(datasets, sys.argv[1:])
assert first and first.keys() == second.keys()
for name, values in first.items():
    if name.endswith(("checks/p_value", "checks/low", "checks/high", "effective_size")):
        np.testing.assert_allclose(second[name], values, rtol=1e-12, err_msg=name)
    else:
        np.testing.assert_array_equal(second[name], values, err_msg=name)
print(f"All {len(first)} datasets are the same.")
