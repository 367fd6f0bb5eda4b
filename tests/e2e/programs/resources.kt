fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main() {
    val mode = readLine()!!.trim().toInt()
    val held = ArrayList<ByteArray>()
    while (mode == 3 || (mode == 2 && held.size < 200)) held.add(ByteArray(1 shl 20))
    println(if (mode == 1) depth(1000000) else held.size)
}
