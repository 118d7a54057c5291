import sys
_,k,s=sys.argv
print(''.join([c,chr(ord(c)&96|(ord(c)%32+int(k)-1)%26+1)][c.isalpha()]for c in s))
