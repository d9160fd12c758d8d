\\ The knight's walks of 10^6 moves from 0,0 to 7,7 of the 10x9 board, exactly.
A = matrix(90, 90, i, j, abs(((i-1)\9 - (j-1)\9) * ((i-1)%9 - (j-1)%9)) == 2);
v = vectorv(90, i, i == 1);
a = vector(92, i, my(term = v[7*9 + 7 + 1]); v = A * (A * v); term);
P = polrecip(denominator(bestapprPade(Ser(a))));
P /= pollead(P);
L = poldegree(P);

\\ The term wanted is number 500,000 of the even ones. Its last squaring is a quadratic form.
r = Vecrev(lift(Mod(x, P)^250000), L);
print(sum(i = 1, L, r[i] * sum(j = 1, L, r[j] * a[i + j - 1])));
