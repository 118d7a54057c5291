n=int(input())
for i in range(1-n,n):print(' '*abs(i)+'*'*(2*(n-abs(i))-1))
