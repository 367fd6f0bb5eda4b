fn depth(n: u32) -> u32 {
    let one = 1;
    if n == 0 { 0 } else { depth(n - 1) + unsafe { std::ptr::read_volatile(&one) } }
}

fn main() {
    let mut mode = String::new();
    std::io::stdin().read_line(&mut mode).unwrap();
    let mode: u32 = mode.trim().parse().unwrap();
    let mut held = Vec::new();
    while mode == 3 || (mode == 2 && held.len() < 200) {
        held.push(vec![1u8; 1 << 20]);
    }
    println!("{}", if mode == 1 { depth(1000000) as usize } else { held.len() });
}
