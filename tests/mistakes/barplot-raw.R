# gave barplot raw categories
eyes <- c("blue", "brown", "brown", "green")
barplot(eyes)
