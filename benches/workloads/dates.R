set.seed(3)
text <- format(as.Date("2015-01-01") + sample(3650, 200000, replace = TRUE), "%d/%m/%Y")
# timed
days <- as.Date(text, "%d/%m/%Y")
table(weekdays(days))
length(unique(format(days, "%Y-%m")))
range(table(cut(days, "quarter")))
