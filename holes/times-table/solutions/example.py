for i in range(1,13):print('%4d'*12%(*range(i,13*i,i),))
