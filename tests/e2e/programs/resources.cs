using System;
using System.Collections.Generic;

class Resources
{
    static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }

    static void Main()
    {
        int mode = int.Parse(Console.ReadLine());
        var held = new List<byte[]>();
        while (mode == 3 || (mode == 2 && held.Count < 200)) {
            var block = new byte[1 << 20];
            for (int i = 0; i < block.Length; i += 4096) block[i] = 1;
            held.Add(block);
        }
        Console.WriteLine(mode == 1 ? Depth(1000000) : held.Count);
    }
}
