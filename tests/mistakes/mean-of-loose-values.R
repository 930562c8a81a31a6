# gave mean the values one by one and got the first back
mean(12, 15, 21)
