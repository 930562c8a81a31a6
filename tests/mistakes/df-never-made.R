# used df from the notes although the data frame has another name
plants <- PlantGrowth
mean(df$weight)
