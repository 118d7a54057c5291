use std::io::{stdin, stdout};

fn deep(n: u32) -> u32 {
    let below = if n == 0 { return 0 } else { deep(n - 1) };
    unsafe { std::ptr::read_volatile(&below) + 1 }
}

fn main() {
    let mut act = String::new();
    stdin().read_line(&mut act).unwrap();
    let mut blocks = vec![Vec::new(); 4096];
    let mut fill = |count, kept| (0..count).for_each(|i: usize| blocks[i % kept] = vec![1u8; 1 << 20]);
    match act.trim() {
        "echo" => drop(std::io::copy(&mut stdin(), &mut stdout())),
        "arguments" => std::env::args().skip(1).for_each(|word| println!("[{word}]")),
        "hog" => fill(4096, 4096),
        "hold" => fill(150, 150),
        "garbage" => fill(1000, 40),
        "deep" => println!("{}", deep(1000000)),
        "threads" => drop(std::thread::spawn(|| deep(1000000)).join().unwrap()),
        _ => panic!(),
    }
    println!("done");
}
