bundlehost_test(http USES http LINKS rapidcheck LABELS threads)
