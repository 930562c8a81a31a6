# wrote true in lower case
sample(1:6, 10, replace = true)
