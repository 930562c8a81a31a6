# pasted a Windows path with its single backslashes into a string
marks <- read.csv("C:\Users\student\Desktop\marks.csv")
head(marks)
