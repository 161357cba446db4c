bundlehost_test(doctor_logic USES doctor sample)
