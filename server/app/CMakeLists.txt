bundlehost_library(app USES base model admin db store publishing accounting upkeep edge http api)
