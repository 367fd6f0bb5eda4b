#!/bin/bash
# The submission defines add(a, b). An input is a count, that many pairs, and the guard 424242.
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
cat >JudgeMain.java <<'END'
public class JudgeMain {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int count = in.nextInt(); count > 0; count--)
            System.out.println(Main.add(in.nextInt(), in.nextInt())); // EDIT-ME
        if (!in.hasNext() || !in.next().equals("424242"))
            System.out.println("the function must not read the input");
    }
}
END
javac -J-Xmx300M -encoding UTF-8 ./*.java && echo BIN=JudgeMain.class
