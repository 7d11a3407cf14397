"""Model-written answers to lesson 01's question."""

ENGLISH = (
    "Picture a horizontal ruler laid through the middle of the cloud. Tiny birds sit underneath "
    "it while heavy ones float above, and adding those gaps wipes everything out although nearly "
    "each guess is awful. We would still pick one winner, since halving never reshuffles a ranking."
)
OTHER = (
    "Any tilted line through the centre of the cloud works, because overshooting on the left "
    "balances undershooting on the right. My friend and I end up choosing identical weights: "
    "their number is simply double mine wherever we look, so both bottom out together."
)
# In each language: an answer, and another that makes the same points.
LANGUAGES = {
    "English": (ENGLISH, OTHER),
    "Chinese": (
        "取一条经过平均体重的水平直线，小企鹅的预测偏高，大企鹅的预测偏低，正负残差互相抵消，所以得分为零但拟合很差。"
        "我们会选出同一条直线，因为乘以正的常数不会改变最小值的位置。",
        "只要直线穿过均值点，哪怕斜率完全错误，正负残差互相抵消，平均残差也是零。"
        "朋友的均方误差恰好是我的两倍，两个函数在相同的权重处取得最小值，因此结论一致。",
    ),
    "Japanese": (
        "平均体重を通る水平な直線を考えると、小さいペンギンでは予測が大きすぎ、大きいペンギンでは小さすぎるので、"
        "残差が打ち消し合ってゼロになります。正の定数を掛けても最小になる場所は変わらないので、二人の結論は同じです。",
        "重心を通る直線なら傾きがでたらめでも、プラスとマイナスの残差が打ち消し合って平均はゼロです。"
        "友人の値はいつも私の二倍なので、どちらも同じ重みを選ぶことになります。",
    ),
    "Thai": (
        "เส้นแนวนอนที่ผ่านค่าเฉลี่ยของมวลได้คะแนนเป็นศูนย์เพราะค่าคลาดเคลื่อนบวกและลบหักล้างกันพอดี"
        "เราจะได้เส้นเดียวกันเพราะการคูณด้วยค่าคงที่บวกไม่เปลี่ยนตำแหน่งของจุดต่ำสุด",
        "เส้นเอียงใดก็ตามที่ลากผ่านจุดศูนย์กลางของข้อมูลจะมีผลรวมของเศษเหลือเท่ากับศูนย์แม้ทำนายได้แย่มาก"
        "ตัวเลขของเพื่อนเป็นสองเท่าของฉันเสมอดังนั้นน้ำหนักที่ดีที่สุดจึงตรงกัน",
    ),
    "Hindi": (
        "औसत भार से गुजरने वाली क्षैतिज रेखा का अंक शून्य आता है क्योंकि धनात्मक और ऋणात्मक त्रुटियाँ एक दूसरे को "
        "काट देती हैं। "
        "हम दोनों वही रेखा चुनेंगे क्योंकि किसी धनात्मक संख्या से गुणा करने पर न्यूनतम का स्थान नहीं बदलता।",
        "केंद्र से होकर जाने वाली कोई भी तिरछी रेखा खराब होने पर भी शून्य देती है। "
        "मेरे मित्र का मान हमेशा मेरे मान का "
        "दोगुना रहता है, इसलिए सबसे अच्छे भार दोनों के लिए समान निकलते हैं।",
    ),
}
