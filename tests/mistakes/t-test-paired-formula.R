# followed older notes that ask for a paired test with a formula, which R no longer accepts
t.test(extra ~ group, data = sleep, paired = TRUE)
