# gave alpha to t.test
t.test(precip, mu = 30, alpha = 0.01)
