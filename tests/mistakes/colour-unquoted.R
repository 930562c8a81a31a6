# left the quotes off a colour
boxplot(count ~ spray, data = InsectSprays, col = skyblue)
