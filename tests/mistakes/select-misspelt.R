# misspelt one of several selected columns
swiss[, c("Fertility", "Educaton")]
