# asked for a 99% interval with a misspelt argument and silently got 95%
t.test(women$height, mu = 64, conf_level = 0.99)
