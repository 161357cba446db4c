bundlehost_library(upkeep USES base model db store catalog publishing accounting)
