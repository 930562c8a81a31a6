# used if on a whole vector
marks <- c(45, 72, 58)
if (marks >= 50) print("pass") else print("fail")
