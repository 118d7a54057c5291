program AnyName;
var
  act, line: string;
  blocks: array[0..4095] of ansistring;
  i: longint;

function deep(n: longint): longint;
begin
  if n = 0 then deep := 0 else deep := deep(n - 1) + 1
end;

procedure fill(count, kept: longint);
begin
  for i := 1 to count do blocks[i mod kept] := stringofchar('x', 1000000)
end;

begin
  readln(act);
  if act = 'echo' then while not eof do begin readln(line); writeln(line) end;
  if act = 'arguments' then for i := 1 to paramcount do writeln('[', paramstr(i), ']');
  if act = 'fail' then writeln(1 div paramcount);
  if act = 'hog' then fill(4096, 4096);
  if act = 'hold' then fill(150, 150);
  if act = 'garbage' then fill(1000, 40);
  if act = 'deep' then writeln(deep(1000000));
  writeln('done')
end.
