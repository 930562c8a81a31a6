# read a file that is not in the folder the script runs from
survey <- read.csv("class-survey-week3.csv")
head(survey)
