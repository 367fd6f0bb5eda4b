let rec depth n = if n = 0 then 0 else 1 + depth (n - 1)

let () =
  let mode = read_int () and held = ref [] in
  while mode = 3 || (mode = 2 && List.length !held < 200) do
    held := Bytes.make 1048576 'x' :: !held
  done;
  Printf.printf "%d\n" (if mode = 1 then depth 1000000 else List.length !held)
