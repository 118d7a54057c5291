package org.example.golf;

import java.io.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

public class AnyName {
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }

    public static void main(String[] words) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        List<Object> blocks = new ArrayList<>();
        switch (in.readLine()) {
            case "echo" -> in.lines().forEach(System.out::println);
            case "arguments" -> { for (String word : words) System.out.println("[" + word + "]"); }
            case "fail" -> throw new IllegalStateException();
            case "hog" -> { while (true) blocks.add(new byte[1 << 20]); }
            case "hold" -> blocks.add(new byte[150 << 20]);
            case "garbage" -> {
                byte[][] ring = new byte[40][];
                for (int i = 0; i < 1000; i++) ring[i % 40] = new byte[1 << 20];
            }
            case "deep" -> System.out.println(deep(1000000));
            case "threads" -> IntStream.range(0, 200).parallel().forEach(i -> LockSupport.parkNanos(5000000));
        }
        System.out.println("done");
    }
}
