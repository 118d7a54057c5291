f=lambda n:n-1and-~f([n//2,3*n+1][n%2])
for l in open(0):print(f(int(l)))
