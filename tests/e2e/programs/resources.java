import java.util.*;

public class Resources {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    public static void main(String[] arguments) {
        int mode = new Scanner(System.in).nextInt();
        List<byte[]> held = new ArrayList<>();
        while (mode == 3 || (mode == 2 && held.size() < 200)) held.add(new byte[1 << 20]);
        System.out.println(mode == 1 ? depth(1000000) : held.size());
    }
}
