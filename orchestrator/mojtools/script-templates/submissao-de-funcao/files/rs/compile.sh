#!/bin/bash
# The submission defines add(a, b). An input is a count, that many pairs, and the guard 424242.
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
cat ./*.rs - >/tmp/main.rs <<'END'

fn main() {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        println!("{}", add(numbers.next().unwrap(), numbers.next().unwrap())); // EDIT-ME
    }
    if numbers.next() != Some(424242) {
        println!("the function must not read the input");
    }
}
END
rustc -C opt-level=3 /tmp/main.rs -o main && echo BIN=main
