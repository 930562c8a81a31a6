barplot(VADeaths[1:2, 1:3], legend.text = TRUE)
