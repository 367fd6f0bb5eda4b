program Resources;

function Depth(n: LongInt): LongInt;
begin
  if n = 0 then Depth := 0 else Depth := Depth(n - 1) + 1
end;

var
  mode, held: LongInt;
  block: Pointer;
begin
  ReadLn(mode);
  held := 0;
  while (mode = 3) or ((mode = 2) and (held < 200)) do
  begin
    GetMem(block, 1048576);
    FillChar(block^, 1048576, 1);
    Inc(held)
  end;
  if mode = 1 then WriteLn(Depth(1000000)) else WriteLn(held)
end.
