// In Unity this holds only pragmas, for variants that are not made here.
