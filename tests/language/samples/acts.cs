using System;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

class AnyName {
    static byte[][] blocks = new byte[4096][];

    static void Fill(int count, int kept) {
        for (int i = 0; i < count; i++) {
            var block = blocks[i % kept] = new byte[1000000];
            for (int at = 0; at < block.Length; at += 4096) block[at] = 1;
        }
    }

    static int Deep(int n) => n == 0 ? 0 : Deep(n - 1) + 1;

    static void Main(string[] words) {
        switch (Console.ReadLine()) {
            case "echo": Console.Write(Console.In.ReadToEnd()); break;
            case "arguments": foreach (var word in words.ToList()) Console.WriteLine($"[{word}]"); break;
            case "hog": Fill(4096, 4096); break;
            case "hold": Fill(150, 150); break;
            case "garbage": Fill(1000, 40); break;
            case "deep": Console.WriteLine(new BigInteger(Deep(1000000))); break;
            case "threads": Parallel.For(0, 200, i => Thread.Sleep(5)); Enumerable.Range(0, 200).AsParallel().ForAll(i => Thread.Sleep(5)); break;
            default: throw new Exception();
        }
        Console.WriteLine("done");
    }
}
