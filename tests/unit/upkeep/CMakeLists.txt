bundlehost_test(upkeep USES upkeep LABELS threads)
