import java.io.*;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/** Uses what solutions commonly use, so that the class-data archives hold it. */
public class Warm {
    public static void main(String[] arguments) throws IOException {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 3.5 word\nline\n".getBytes()));
        long sum = scanner.nextInt() + scanner.nextLong();
        double real = scanner.hasNextDouble() ? scanner.nextDouble() : 0;
        String text = scanner.next() + scanner.nextLine() + sum + ' ' + real;
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer tokens = new StringTokenizer("1 2 " + reader.readLine());
        new StreamTokenizer(reader).nextToken();

        List<Integer> list = new ArrayList<>(Arrays.asList(Integer.parseInt(tokens.nextToken()), 3, 2));
        list.sort((a, b) -> b - a);
        list.sort(Comparator.comparingInt(Integer::intValue));
        Map<Integer, Long> map = new TreeMap<>();
        for (int item : new PriorityQueue<>(new TreeSet<>(new LinkedList<>(new ArrayDeque<>(list))))) {
            map.merge(item, 1L, Long::sum);
        }
        int[] numbers = Arrays.stream("2 1".split("\\s+")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);

        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            out.printf("%d %.2f %s%n", sum, real, text);
            out.println(BigInteger.valueOf(sum).pow(40) + " " + new HashMap<>(map));
            out.println(list.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        }
    }
}
