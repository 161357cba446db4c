find_package(CURL 7.87 REQUIRED)
bundlehost_library(doctor USES base model builds LINKS CURL::libcurl)
target_compile_options(bundlehost_doctor PRIVATE -O1)  # it spends its time waiting for the network
