# gave median loose values
median(14, 9, 22, 17, 11)
